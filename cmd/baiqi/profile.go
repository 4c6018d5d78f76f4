package main

import "github.com/pkg/profile"

// profileFlags is embedded by the commands that measure speed.
type profileFlags struct {
	Profile string `default:"none" enum:"none,cpu,mem,allocs,mutex,block,trace" help:"Write a profile into the current folder: ${enum}."`
}

var profileModes = map[string]func(*profile.Profile){
	"cpu": profile.CPUProfile, "mem": profile.MemProfileHeap, "allocs": profile.MemProfileAllocs,
	"mutex": profile.MutexProfile, "block": profile.BlockProfile, "trace": profile.TraceProfile,
}

// startProfile returns the function that writes the profile.
func (f profileFlags) startProfile() (stop func()) {
	mode := profileModes[f.Profile]
	if mode == nil {
		return func() {}
	}
	// Quiet, so that the result stays the last line even where stderr is mixed in.
	return profile.Start(mode, profile.ProfilePath("."), profile.NoShutdownHook, profile.Quiet).Stop
}
