package testenv

import (
	"net"
	"net/netip"
	"testing"

	"golang.org/x/net/dns/dnsmessage"
)

// DNS serves a few records on loopback, and returns its address. In them,
// 192.0.2.1 is Googlebot, .2 only says so, .3 and .4 have lookalike names, the
// lookup of .5 fails, and that of .6 gets no answer.
func DNS(t testing.TB) string {
	records := map[string]string{
		"1.2.0.192.in-addr.arpa.": "a.googlebot.com.", "a.googlebot.com.": "192.0.2.1",
		"2.2.0.192.in-addr.arpa.": "a.googlebot.com.",
		"3.2.0.192.in-addr.arpa.": "evilgooglebot.com.", "evilgooglebot.com.": "192.0.2.3",
		"4.2.0.192.in-addr.arpa.": "a.gae.googleusercontent.com.", "a.gae.googleusercontent.com.": "192.0.2.4",
		"5.2.0.192.in-addr.arpa.": "fail", "6.2.0.192.in-addr.arpa.": "silence",
	}
	conn, err := net.ListenPacket("udp", "127.0.0.1:0")
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { conn.Close() })
	go func() {
		for buf := make([]byte, 1500); ; {
			n, from, err := conn.ReadFrom(buf)
			var m dnsmessage.Message
			if err != nil || m.Unpack(buf[:n]) != nil {
				return
			}
			q := m.Questions[0]
			m.Response, m.Authoritative, m.Additionals = true, true, nil
			header := dnsmessage.ResourceHeader{Name: q.Name, Class: q.Class}
			switch value := records[q.Name.String()]; {
			case value == "silence":
				continue
			case value == "fail":
				m.RCode = dnsmessage.RCodeServerFailure
			case value == "":
				m.RCode = dnsmessage.RCodeNameError
			case q.Type == dnsmessage.TypePTR:
				m.Answers = []dnsmessage.Resource{{Header: header, Body: &dnsmessage.PTRResource{PTR: dnsmessage.MustNewName(value)}}}
			case q.Type == dnsmessage.TypeA:
				m.Answers = []dnsmessage.Resource{{Header: header, Body: &dnsmessage.AResource{A: netip.MustParseAddr(value).As4()}}}
			}
			out, _ := m.Pack()
			conn.WriteTo(out, from)
		}
	}()
	return conn.LocalAddr().String()
}
