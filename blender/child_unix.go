//go:build unix

package blender

import (
	"os"
	"syscall"
)

// killGroup ends what the program started, as when it is a wrapper around the real Blender.
func killGroup(p *os.Process) { _ = syscall.Kill(-p.Pid, syscall.SIGKILL) }
