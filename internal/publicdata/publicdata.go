// Package publicdata gives tests other people's data, which its licences keep out of the
// repository. It lies in the folder that BAIQI_PUBLIC_DATA names, or else in ../shared/public
// beside the checkout. A test skips only if the variable is unset and that folder is absent:
// whatever else is missing fails it. CI sets the variable wherever it has the data.
package publicdata

import (
	"errors"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
)

const variable = "BAIQI_PUBLIC_DATA"

func folder(t testing.TB) string {
	t.Helper()
	if named := os.Getenv(variable); named != "" {
		return named
	}
	goMod, err := exec.Command("go", "env", "GOMOD").Output()
	if err != nil {
		t.Fatalf("go env GOMOD: %v", err)
	}
	beside := filepath.Join(filepath.Dir(strings.TrimSpace(string(goMod))), "..", "shared", "public")
	if _, err := os.Stat(beside); errors.Is(err, fs.ErrNotExist) {
		t.Skipf("no public data: %s is absent, and %s is not set", beside, variable)
	}
	return beside
}

// Read returns a file, such as "mates.tsv", which must not be empty.
func Read(t testing.TB, name string) string {
	t.Helper()
	data, err := os.ReadFile(filepath.Join(folder(t), name))
	if err != nil || len(data) == 0 {
		t.Fatalf("the public file %s is missing or empty: %v", name, err)
	}
	return string(data)
}

// Positions returns the rows of a file of tab-separated fields that begin with a FEN. There must be some.
func Positions(t testing.TB, name string) (rows [][]string) {
	t.Helper()
	for line := range strings.Lines(Read(t, name)) {
		if fields := strings.Split(strings.TrimSpace(line), "\t"); strings.Count(fields[0], "/") == 9 {
			rows = append(rows, fields)
		}
	}
	if len(rows) == 0 {
		t.Fatalf("the public file %s has no position", name)
	}
	return rows
}

// Glob returns the names that match a pattern, such as "games/*.pgn". There must be some.
func Glob(t testing.TB, pattern string) []string {
	t.Helper()
	names, err := fs.Glob(os.DirFS(folder(t)), pattern)
	if len(names) == 0 {
		t.Fatalf("no public file matches %s: %v", pattern, err)
	}
	return names
}
