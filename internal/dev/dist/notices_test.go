package main

import (
	"path/filepath"
	"testing"
)

func TestNoticesCoverTheModulesTheFontsAndGo(t *testing.T) {
	to := t.TempDir()
	copyNotices(to, "example.com/imputesim/cmd/imputesim", []string{"GOOS=windows"})
	for _, pattern := range []string{
		"go/LICENSE",
		"gonum.org/v1/gonum@*/LICENSE",
		"gonum.org/v1/gonum@*/THIRD_PARTY_LICENSES/*",
		"gopkg.in/yaml.v3@*/NOTICE",
		"codeberg.org/go-fonts/liberation@*/LICENSE-SIL",
		"golang.org/x/image@*/font/gofont/ttfs/README",
		"github.com/inconshreveable/mousetrap@*/LICENSE", // Only Windows links it.
	} {
		if found, _ := filepath.Glob(filepath.Join(to, pattern)); len(found) == 0 {
			t.Errorf("there is no %s", pattern)
		}
	}
}
