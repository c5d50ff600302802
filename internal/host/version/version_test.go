package version_test

import (
	"crypto/sha256"
	"encoding/hex"
	"os"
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
