//go:build unix && !linux

package browser

import "syscall"

// dieWithParent has nothing to set here. The browser leaves when its pipe closes.
func dieWithParent(*syscall.SysProcAttr) {}
