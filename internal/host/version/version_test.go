package version_test

import (
	"crypto/sha256"
	"encoding/hex"
	"os"
	"os/exec"
	"strings"
	"testing"

	"example.com/imputesim/internal/dev/testkit"
	"example.com/imputesim/internal/host/version"
)

func TestTheDigestIsTheStartOfTheBinarysChecksum(t *testing.T) {
	path, err := os.Executable()
	testkit.Must(t, err)
	checksum := sha256.Sum256([]byte(testkit.ReadFile(t, path)))
	want := "sha256-" + hex.EncodeToString(checksum[:6])
	if got := version.ExecutableDigest(); got != want {
		t.Errorf("the digest is %s, want %s", got, want)
	}
}

func TestTheBuildDigestCoversGosBuildID(t *testing.T) {
	path, err := os.Executable()
	testkit.Must(t, err)
	id, err := exec.CommandContext(t.Context(), "go", "tool", "buildid", path).Output()
	testkit.Must(t, err)
	start := testkit.ReadFile(t, path)[:64<<10]
	checksum := sha256.Sum256([]byte(start))
	testkit.Says(t, version.BuildDigest(), hex.EncodeToString(checksum[:6]))
	if !strings.Contains(start, strings.TrimSpace(string(id))) {
		t.Errorf("the build ID %s is not at the start of the binary", id)
	}
}
