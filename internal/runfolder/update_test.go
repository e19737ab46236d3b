package runfolder

import (
	"io/fs"
	"strings"
	"syscall"
	"testing"
)

func TestTheRemedySuitsTheCause(t *testing.T) {
	for cause, want := range map[error]string{fs.ErrPermission: "make it writable", syscall.EROFS: "make it writable", syscall.ENOSPC: "free some space"} {
		if err := unwritable("out", &fs.PathError{Op: "mkdir", Path: "out", Err: cause}); !strings.Contains(err.Error(), want) {
			t.Errorf("got %q, want %q in it", err, want)
		}
	}
}
