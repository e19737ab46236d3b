package blender

import "syscall"

// attributes give Blender a process group of its own, and have the kernel kill it if we die,
// which works even when it is too stuck to see its input close.
func attributes() *syscall.SysProcAttr {
	return &syscall.SysProcAttr{Setpgid: true, Pdeathsig: syscall.SIGKILL}
}
