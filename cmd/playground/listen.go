package main

import (
	"errors"
	"fmt"
	"net"
	"net/url"
	"strconv"
	"strings"
	"syscall"
)

// windowsAddrInUse is WSAEADDRINUSE, which Windows gives in place of EADDRINUSE.
const windowsAddrInUse = syscall.Errno(10048)

func listen(addr string) (*net.TCPListener, error) {
	tcpAddr, err := net.ResolveTCPAddr("tcp", addr)
	if err != nil {
		return nil, fmt.Errorf("-addr %s: %w", addr, err)
	}
	listener, err := net.ListenTCP("tcp", tcpAddr)
	if errors.Is(err, syscall.EADDRINUSE) || errors.Is(err, windowsAddrInUse) {
		return nil, fmt.Errorf("%s is already in use, perhaps by another playground; stop that one, or choose another port with -addr (127.0.0.1:0 takes any free one)", addr)
	}
	return listener, err
}

// A hostList is a flag that may be repeated.
type hostList []string

func (l *hostList) String() string { return strings.Join(*l, ", ") }

func (l *hostList) Set(host string) error {
	if u, err := url.Parse("//" + host); err != nil || u.Host != host || u.Hostname() == "" {
		return errors.New("give a host with no scheme or path, such as class.example or class.example:8080")
	}
	*l = append(*l, host)
	return nil
}

// browserURL is where a browser on this machine finds addr.
func browserURL(addr *net.TCPAddr) string {
	host := addr.IP.String()
	if addr.IP.IsUnspecified() {
		host = "127.0.0.1"
	}
	return "http://" + net.JoinHostPort(host, strconv.Itoa(addr.Port)) + "/"
}
