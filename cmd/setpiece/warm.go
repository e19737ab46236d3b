package main

import (
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"sync"
	"time"

	"github.com/spf13/cobra"

	"setpiece/blender"
)

const keepWarmName = "keep-warm"

// warmSocket returns where the Blender of this build and these options is kept, in a folder that only the user can enter.
func warmSocket(o blender.Options) (string, error) {
	program, err := os.Executable()
	if err != nil {
		return "", err
	}
	info, err := os.Stat(program)
	cache, noCache := os.UserCacheDir()
	if err = errors.Join(err, noCache); err != nil {
		return "", err
	}
	dir := filepath.Join(cache, "setpiece", "warm")
	key := sha256.Sum256(fmt.Append(nil, program, info.ModTime(), o.Path, o.NoGPU, o.Timeout, o.Denoiser))
	return filepath.Join(dir, fmt.Sprintf("%.5x", key)), os.MkdirAll(dir, 0o700)
}

// warm returns the function that connects to a kept Blender. The first call starts one if there is none.
func warm(o blender.Options, idle time.Duration) func(context.Context) (net.Conn, error) {
	ready := sync.OnceValues(func() (string, error) {
		var err error
		if o.Path, err = blender.Find(o.Path); err != nil {
			return "", err
		}
		socket, err := warmSocket(o)
		if conn, absent := net.Dial("unix", socket); err != nil {
			return "", err
		} else if absent == nil {
			return socket, conn.Close()
		}
		return socket, startKeeper(o, socket, idle)
	})
	return func(ctx context.Context) (net.Conn, error) {
		socket, err := ready()
		if err != nil {
			return nil, err
		}
		return new(net.Dialer).DialContext(ctx, "unix", socket)
	}
}

// startKeeper runs this program again, apart from the terminal, and returns once that listens or has failed.
func startKeeper(o blender.Options, socket string, idle time.Duration) error {
	program, err := os.Executable()
	if err != nil {
		return err
	}
	cmd := exec.Command(program, keepWarmName, socket, "--"+keepWarmName, idle.String(), "--blender", o.Path, fmt.Sprint("--no-gpu=", o.NoGPU), "--render-timeout", o.Timeout.String())
	cmd.Dir, cmd.SysProcAttr = filepath.Dir(socket), detached()
	said, err := cmd.StdoutPipe()
	if err == nil {
		err = cmd.Start()
	}
	if err != nil {
		return err
	}
	_, err = said.Read(make([]byte, 1))
	go func() { _ = cmd.Wait() }() // It outlives us, unless it failed.
	return err
}

func (a *app) keepWarmCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use: keepWarmName + " SOCKET", Short: "Keep Blender running for the next command", Hidden: true, Args: cobra.ExactArgs(1),
		RunE: func(cmd *cobra.Command, args []string) error {
			_ = os.Remove(args[0]) // A killed keeper leaves it behind.
			listener, err := net.Listen("unix", args[0])
			if err != nil {
				return err
			}
			defer listener.Close()
			p, err := blender.Start(a.render.local())
			if err != nil {
				return err
			}
			fmt.Fprintln(cmd.OutOrStdout())
			p.Share(cmd.Context(), listener, a.render.keepWarm)
			return p.Close()
		},
	}
	a.addRenderFlags(cmd, "blender", "no-gpu", "render-timeout", keepWarmName)
	return cmd
}
