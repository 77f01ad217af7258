// Package testenv gives tests the things that a fresh machine may lack: the
// third-party data in ../shared, and other programs. Where one is missing the
// test is skipped, unless MAYFETCH_TEST_ALL=1 makes that a failure.
package testenv

import (
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"testing"
)

// Missing skips or fails the test for want of something.
func Missing(t testing.TB, what string) {
	t.Helper()
	if os.Getenv("MAYFETCH_TEST_ALL") == "1" {
		t.Fatalf("MAYFETCH_TEST_ALL=1, but this test needs %s", what)
	}
	t.Skipf("this test needs %s", what)
}

// Root returns the path of a file in the checkout.
func Root(elem ...string) string {
	_, file, _, _ := runtime.Caller(0)
	return filepath.Join(append([]string{filepath.Dir(file), "..", ".."}, elem...)...)
}

// Shared returns the path of a file or folder in ../shared/data.
func Shared(t testing.TB, name string) string {
	t.Helper()
	path := Root("..", "shared", "data", name)
	if _, err := os.Stat(path); err != nil {
		Missing(t, "../shared/data/"+name+", which is not part of the repository")
	}
	return path
}

// Program returns the path of an installed program.
func Program(t testing.TB, name string) string {
	t.Helper()
	for _, candidate := range []string{name, "/usr/sbin/" + name} {
		if path, err := exec.LookPath(candidate); err == nil {
			return path
		}
	}
	Missing(t, "the program "+name)
	return ""
}

// Read returns the content of a file.
func Read(t testing.TB, path string) []byte {
	t.Helper()
	body, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	return body
}

// Heap returns the bytes of heap in use after garbage is collected.
func Heap() int64 {
	var stats runtime.MemStats
	runtime.GC()
	runtime.GC() // the second empties the pools
	runtime.ReadMemStats(&stats)
	return int64(stats.HeapAlloc)
}

// Golden requires a file to hold want. With MAYFETCH_UPDATE=1 it writes the file.
func Golden(t testing.TB, path, want string) {
	t.Helper()
	if os.Getenv("MAYFETCH_UPDATE") == "1" {
		if err := os.WriteFile(path, []byte(want), 0o644); err != nil {
			t.Fatal(err)
		}
	}
	if string(Read(t, path)) != want {
		t.Errorf("%s is out of date; run this test with MAYFETCH_UPDATE=1 and review the change", filepath.Clean(path))
	}
}
