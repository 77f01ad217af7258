package testenv

import (
	"bufio"
	"fmt"
	"io"
	"math/rand/v2"
	"time"
)

// WriteLog writes a made-up combined log: 60% browsers in 2,200 versions, 35%
// known crawlers and 5% other robots, over 50,000 paths and a week. With
// distinct, no two lines have the same path or header.
func WriteLog(w io.Writer, lines int, distinct bool) {
	robots := []string{
		"Mozilla/5.0 (compatible; Googlebot/2.1; +http://www.google.com/bot.html)",
		"Mozilla/5.0 AppleWebKit/537.36 (KHTML, like Gecko; compatible; bingbot/2.0; +http://www.bing.com/bingbot.htm) Chrome/116.0 Safari/537.36",
		"Mozilla/5.0 AppleWebKit/537.36 (KHTML, like Gecko; compatible; GPTBot/1.2; +https://openai.com/gptbot)",
		"Mozilla/5.0 AppleWebKit/537.36 (KHTML, like Gecko; compatible; ClaudeBot/1.0; +claudebot@anthropic.com)",
		"Mozilla/5.0 (compatible; AhrefsBot/7.0; +http://ahrefs.com/robot/)", "Mozilla/5.0 (compatible; Bytespider)",
		"Mozilla/5.0 AppleWebKit/537.36 (KHTML, like Gecko; compatible; PerplexityBot/1.0)", "python-requests/2.32",
	}
	referers := []string{"https://www.google.com/", "https://www.google.de/", "https://chatgpt.com/", "-", "-", "-"}
	r, out := rand.New(rand.NewPCG(1, 1)), bufio.NewWriter(w)
	defer out.Flush()
	start := time.Date(2026, 12, 1, 0, 0, 0, 0, time.UTC)
	for i := range lines {
		agent, referer, page := robots[r.IntN(len(robots))], "-", r.IntN(50_000)
		if r.IntN(10) < 6 {
			agent, referer = fmt.Sprint(Browsers[r.IntN(len(Browsers))], ".", r.IntN(200)), "https://example.com/"
			if n := r.IntN(20); n < len(referers) {
				referer = referers[n]
			}
		}
		if distinct {
			agent, page = fmt.Sprint("x", i, " ", agent), i
		}
		at := start.Add(time.Duration(float64(i) / float64(lines) * float64(7*24*time.Hour)))
		fmt.Fprintf(out, "198.51.%d.%d - - [%s] \"GET /%s/page-%d HTTP/1.1\" 200 %d \"%s\" \"%s\"\n", r.IntN(256), r.IntN(256),
			at.Format("02/Jan/2006:15:04:05 -0700"), []string{"blog", "shop", "docs", "blog/drafts"}[r.IntN(4)], page, r.IntN(50_000), referer, agent)
	}
}
