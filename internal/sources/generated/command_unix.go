//go:build unix

package generated

import (
	"os/exec"
	"syscall"
	"time"
)

// endWithChildren makes a time limit end the programs that cmd has started too, which may hold a GPU.
func endWithChildren(cmd *exec.Cmd) {
	cmd.SysProcAttr = &syscall.SysProcAttr{Setpgid: true}
	cmd.Cancel = func() error { return syscall.Kill(-cmd.Process.Pid, syscall.SIGKILL) }
	cmd.WaitDelay = time.Second
}
