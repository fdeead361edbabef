package browser

import "syscall"

// dieWithParent kills the browser when we are killed. It would also leave by
// itself once its pipe closed, but only after sending the requests that we held.
func dieWithParent(attributes *syscall.SysProcAttr) { attributes.Pdeathsig = syscall.SIGKILL }
