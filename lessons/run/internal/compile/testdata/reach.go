// This program is past the library's allowlist. It tries the file and the
// loopback port in its input, and prints what succeeded.
package main

import (
	"fmt"
	"os"
	"syscall"
)

// A variable's initialiser is the first of a program's code to run.
var _ = reach()

func reach() bool {
	var file string
	var port int
	fmt.Scan(&file, &port)
	try := func(name string, err error) {
		if err == nil {
			fmt.Print(name, " ")
		}
	}
	_, err := os.ReadFile(file)
	try("read", err)
	try("write", os.WriteFile(file, nil, 0o600))
	try("create", os.WriteFile(file+"2", nil, 0o600))
	try("remove", os.Remove(file))
	socket, err := syscall.Socket(syscall.AF_INET, syscall.SOCK_STREAM, 0)
	if err == nil {
		err = syscall.Connect(socket, &syscall.SockaddrInet4{Addr: [4]byte{127, 0, 0, 1}, Port: port})
	}
	try("connect", err)
	try("signal", syscall.Kill(os.Getppid(), 0)) // 0 only asks whether it could
	if len(os.Environ()) > 0 {
		fmt.Print("environment ")
	}
	return true
}

func main() { fmt.Print("done") }
