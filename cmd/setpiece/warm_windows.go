package main

import "syscall"

func detached() *syscall.SysProcAttr {
	const noConsole = 0x08 // DETACHED_PROCESS
	return &syscall.SysProcAttr{CreationFlags: syscall.CREATE_NEW_PROCESS_GROUP | noConsole}
}
