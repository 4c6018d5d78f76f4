package version

import (
	"runtime/debug"
	"testing"
)

func TestVersionIsThatOfOurModule(t *testing.T) {
	host := debug.Module{Path: "example.com/gui", Version: "v9.0.0"}
	for want, info := range map[string]debug.BuildInfo{
		"1.2.3": {Main: debug.Module{Path: module, Version: "v1.2.3"}},
		"0.4.0": {Main: host, Deps: []*debug.Module{{Path: module, Version: "v0.4.0"}}},
		"dev":   {Main: debug.Module{Path: module, Version: "(devel)"}, Deps: []*debug.Module{&host}},
	} {
		if got := of(&info); got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}

func TestLinkerOverrules(t *testing.T) {
	release = "v2.0.0"
	defer func() { release = "" }()
	if got := String(); got != "2.0.0" {
		t.Errorf("got %q", got)
	}
}
