//go:build unix && !linux

package blender

import "syscall"

// attributes give Blender a process group of its own.
func attributes() *syscall.SysProcAttr { return &syscall.SysProcAttr{Setpgid: true} }
