//go:build !linux || !(amd64 || arm64)

package guest

// HasLandlock is false on this system.
func HasLandlock() bool { return false }

// HasSeccomp is false on this system.
func HasSeccomp() bool { return false }

// Landlock does nothing on this system.
func Landlock() error { return nil }

// Seccomp does nothing on this system.
func Seccomp() error { return nil }

// LandlockVersion is 0 on this system.
func LandlockVersion() int { return 0 }
