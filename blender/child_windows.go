package blender

import (
	"os"
	"syscall"
)

func attributes() *syscall.SysProcAttr { return &syscall.SysProcAttr{HideWindow: true} }

// killGroup has nothing to do: a Blender behind a wrapper ends when its input closes.
func killGroup(*os.Process) {}
