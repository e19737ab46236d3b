//go:build !unix

package generated

import (
	"os/exec"
	"time"
)

// endWithChildren cannot end the programs that cmd has started here, but it does not wait for them.
func endWithChildren(cmd *exec.Cmd) { cmd.WaitDelay = time.Second }
