package testenv

import (
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"sync"
	"testing"
	"time"
)

// FreeAddr returns a loopback address on which nothing listens.
func FreeAddr(t testing.TB) string {
	t.Helper()
	l, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		t.Fatal(err)
	}
	defer l.Close()
	return l.Addr().String()
}

// Eventually waits for a condition. Its limit is there only to end a failing test.
func Eventually(t testing.TB, what string, done func() bool) {
	t.Helper()
	for start := time.Now(); !done(); time.Sleep(5 * time.Millisecond) {
		if time.Since(start) > time.Minute {
			t.Fatalf("still waiting for %s", what)
		}
	}
}

// Start runs a server until the test ends or stop is called, and waits until it
// listens on addr. Its output is shown if the test fails.
func Start(t testing.TB, addr string, cmd *exec.Cmd) (stop func()) {
	t.Helper()
	output, err := os.Create(filepath.Join(t.TempDir(), "output"))
	if err != nil {
		t.Fatal(err)
	}
	cmd.Stdout, cmd.Stderr = output, output
	if err := cmd.Start(); err != nil {
		t.Fatal(err)
	}
	exited := make(chan struct{})
	go func() {
		cmd.Wait()
		close(exited)
	}()
	stop = sync.OnceFunc(func() {
		cmd.Process.Kill()
		<-exited
		output.Close()
		if t.Failed() {
			t.Logf("%s:\n%.4000s", cmd.Path, Read(t, output.Name()))
		}
	})
	t.Cleanup(stop)
	Eventually(t, cmd.Path, func() bool {
		select {
		case <-exited:
			t.Fatalf("%s exited", cmd.Path)
		default:
		}
		conn, err := net.Dial("tcp", addr)
		if err == nil {
			conn.Close()
		}
		return err == nil
	})
	return stop
}

// Redis runs an empty redis-server on addr.
func Redis(t testing.TB, addr string, args ...string) (stop func()) {
	t.Helper()
	host, port, _ := net.SplitHostPort(addr)
	args = append([]string{"--bind", host, "--port", port, "--save", "", "--dir", t.TempDir()}, args...)
	return Start(t, addr, exec.Command(Program(t, "redis-server"), args...))
}
