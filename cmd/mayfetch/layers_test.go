package main

import (
	"os/exec"
	"slices"
	"strings"
	"testing"

	"github.com/mayfetch/mayfetch/internal/testenv"
)

// layers lists the packages. Each may import only those before it.
var layers = strings.Fields(`
	internal/syntax internal/pattern robotstxt
	internal/phrase internal/textio internal/weburl internal/useragent
	internal/sitemap internal/urllist internal/page internal/llms internal/safenet internal/accesslog
	internal/yamlfile internal/catalog internal/usage internal/compare internal/edit
	internal/fetch internal/limit polite internal/verify
	internal/verdict internal/lint internal/policy internal/audit internal/traffic
	internal/enforce internal/export gate
	redisstore
	internal/report internal/config internal/service internal/proxy internal/server internal/cli cmd/mayfetch
	internal/testenv examples/faulty-site`)

func TestLayers(t *testing.T) {
	const module = "github.com/mayfetch/mayfetch/"
	out, err := exec.Command(testenv.Program(t, "go"), "list", "-f", `{{.ImportPath}} {{join .Imports " "}}`, module+"...").Output()
	if err != nil {
		t.Fatal(err)
	}
	for line := range strings.Lines(strings.ReplaceAll(string(out), module, "")) {
		pkg, imports := strings.Fields(line)[0], strings.Fields(line)[1:]
		layer := slices.Index(layers, pkg)
		if layer < 0 {
			t.Errorf("%s has no layer", pkg)
		}
		core := layer <= slices.Index(layers, "robotstxt")
		for _, imported := range imports {
			domain, _, _ := strings.Cut(imported, "/")
			if slices.Index(layers, imported) > layer ||
				core && (strings.Contains(domain, ".") || domain == "net") ||
				strings.Contains(imported, "go-redis") && pkg != "redisstore" {
				t.Errorf("%s imports %s", pkg, imported)
			}
		}
	}
}
