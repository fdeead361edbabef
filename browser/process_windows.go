package browser

import (
	"fmt"
	"os"
	"os/exec"
	"syscall"
)

// configureProcess hands the browser its pipes, and a process group of its own, which a console's Ctrl-C does not
// reach.
func configureProcess(command *exec.Cmd, in, out *os.File) {
	command.Args = append(command.Args, fmt.Sprintf("--remote-debugging-io-pipes=%d,%d", in.Fd(), out.Fd()))
	// Without these, an administrator's Chrome, and Edge, start themselves again and lose the pipes.
	command.Args = append(command.Args, "--do-not-de-elevate", "--edge-skip-compat-layer-relaunch")
	command.SysProcAttr = &syscall.SysProcAttr{
		CreationFlags:              syscall.CREATE_NEW_PROCESS_GROUP,
		AdditionalInheritedHandles: []syscall.Handle{syscall.Handle(in.Fd()), syscall.Handle(out.Fd())},
	}
}

func kill(p *os.Process) { _ = p.Kill() }
