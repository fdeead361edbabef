//go:build unix

package local

import (
	"os/exec"
	"syscall"
)

// startBound starts a command that ends when kill is called or this process ends, in whatever way.
// A shell leads the command's process group, and kills the group once its input closes. That needs nothing
// of a dying parent, and works on macOS, which has no parent-death signal.
func startBound(command *exec.Cmd) (kill func(), err error) {
	guard := exec.Command("/bin/sh", "-c", "read -r line; kill -s KILL 0")
	guard.SysProcAttr = &syscall.SysProcAttr{Setpgid: true}
	lifeline, err := guard.StdinPipe()
	if err == nil {
		err = guard.Start()
	}
	if err != nil {
		return nil, err
	}
	kill = func() {
		_ = lifeline.Close()
		_ = guard.Wait() // It always dies of its own signal.
	}
	command.SysProcAttr = &syscall.SysProcAttr{Setpgid: true, Pgid: guard.Process.Pid}
	if err := command.Start(); err != nil {
		kill()
		return nil, err
	}
	return kill, nil
}
