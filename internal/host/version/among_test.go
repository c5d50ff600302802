package version

import (
	"runtime/debug"
	"testing"
)

func TestOurVersionIsFoundAmongAUsersDependencies(t *testing.T) {
	other := &debug.Module{Path: "example.com/other", Version: "v9.0.0"}
	clone := &debug.Module{Path: "../clone", Version: "(devel)"}
	for want, ours := range map[string]*debug.Module{
		"":                           other,
		"v1.2.0":                     {Path: module, Version: "v1.2.0"},
		"v0.0.0 => ../clone (devel)": {Path: module, Version: "v0.0.0", Replace: clone},
	} {
		if got := among([]*debug.Module{other, ours}); got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}
