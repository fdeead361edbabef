//go:build unix

package browser

import (
	"os"
	"os/exec"
	"syscall"
)

// configureProcess hands the browser its pipes, and a process group of its own, which a terminal's Ctrl-C does not
// reach.
func configureProcess(command *exec.Cmd, in, out *os.File) {
	command.ExtraFiles = []*os.File{in, out}
	command.SysProcAttr = &syscall.SysProcAttr{Setpgid: true}
	dieWithParent(command.SysProcAttr)
}

func kill(p *os.Process) { _ = syscall.Kill(-p.Pid, syscall.SIGKILL) }
