package local

import (
	"errors"
	"os/exec"
	"syscall"
	"unsafe"

	"golang.org/x/sys/windows"
)

// startBound starts a command that ends when kill is called or this process ends, in whatever way.
// It joins a job that Windows ends as soon as our handle to it closes.
func startBound(command *exec.Cmd) (kill func(), err error) {
	job, err := windows.CreateJobObject(nil, nil)
	if err != nil {
		return nil, err
	}
	kill = func() { _ = windows.CloseHandle(job) }
	var limits windows.JOBOBJECT_EXTENDED_LIMIT_INFORMATION
	limits.BasicLimitInformation.LimitFlags = windows.JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE
	_, err = windows.SetInformationJobObject(job, windows.JobObjectExtendedLimitInformation, uintptr(unsafe.Pointer(&limits)), uint32(unsafe.Sizeof(limits)))
	if err == nil {
		command.SysProcAttr = &syscall.SysProcAttr{CreationFlags: windows.CREATE_NO_WINDOW}
		err = command.Start()
	}
	if err != nil {
		kill()
		return nil, err
	}
	var joining error
	err = command.Process.WithHandle(func(process uintptr) { joining = windows.AssignProcessToJobObject(job, windows.Handle(process)) })
	if err = errors.Join(err, joining); err != nil {
		kill()
		_ = command.Process.Kill()
		_ = command.Wait()
		return nil, err
	}
	return kill, nil
}
