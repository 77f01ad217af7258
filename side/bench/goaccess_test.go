package bench

import (
	"os"
	"os/exec"
	"path/filepath"
	"testing"

	"github.com/mayfetch/mayfetch/internal/testenv"
)

// BenchmarkLogs runs both programs on one file of a million lines.
func BenchmarkLogs(b *testing.B) {
	goaccess, dir := testenv.Program(b, "goaccess"), b.TempDir()
	log, mayfetch := filepath.Join(dir, "access.log"), filepath.Join(dir, "mayfetch")
	run := func(name string, args ...string) func() {
		return func() {
			if out, err := exec.Command(name, args...).CombinedOutput(); err != nil {
				b.Fatalf("%v: %.1000s", err, out)
			}
		}
	}
	run("go", "-C", testenv.Root(), "build", "-o", mayfetch, "./cmd/mayfetch")()
	f, err := os.Create(log)
	if err != nil {
		b.Fatal(err)
	}
	testenv.WriteLog(f, 1_000_000, false)
	f.Close()
	race(b, "goaccess", 1_000_000,
		run(mayfetch, "logs", "-f", testenv.Root("examples", "robots.txt"), "--format", "json", log),
		run(goaccess, log, "--log-format=COMBINED", "--no-progress", "-o", filepath.Join(dir, "report.json")))
}
