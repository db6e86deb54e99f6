//go:build !linux

package sandbox

func startThreads() {}

func landlockWorker() error { return nil }
