// Package version tells which build of Baiqi is running.
package version

import (
	"runtime/debug"
	"strings"
)

const module = "github.com/baiqi-engine/baiqi"

// release overrules the build information, which a build from a source archive lacks:
//
//	go build -ldflags "-X github.com/baiqi-engine/baiqi/internal/version.release=1.0.0"
var release string

// String returns the version without a leading v, such as 1.0.0, or "dev" if the build has none.
func String() string {
	if release != "" {
		return strings.TrimPrefix(release, "v")
	}
	if info, ok := debug.ReadBuildInfo(); ok {
		return of(info)
	}
	return "dev"
}

// of also looks among the dependencies, for a program that imports the engine.
func of(info *debug.BuildInfo) string {
	for _, m := range append([]*debug.Module{&info.Main}, info.Deps...) {
		if number, ok := strings.CutPrefix(m.Version, "v"); ok && m.Path == module {
			return number
		}
	}
	return "dev"
}
