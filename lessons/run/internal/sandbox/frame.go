package sandbox

import (
	"encoding/binary"
	"fmt"
	"io"
)

// A frame is a kind, a 4-byte length and that many bytes.
type frameKind byte

const (
	// From the parent.
	jobFrame frameKind = iota + 1
	// From the worker.
	startedFrame
	stdoutFrame
	stderrFrame
	noteFrame
	restartFrame
	reportFrame
	refusedFrame
	attachmentFrame
	longFrame
)

// maxWorkerFrame keeps a broken worker from making its parent allocate much.
const maxWorkerFrame = 64 << 20

func appendFrame(buffer []byte, kind frameKind, payload []byte) []byte {
	return append(appendHeader(buffer, kind, len(payload)), payload...)
}

func appendHeader(buffer []byte, kind frameKind, size int) []byte {
	return binary.LittleEndian.AppendUint32(append(buffer, byte(kind)), uint32(size))
}

func readFrame(r io.Reader, limit uint32) (frameKind, []byte, error) {
	var header [5]byte
	if _, err := io.ReadFull(r, header[:]); err != nil {
		return 0, nil, err
	}
	size := binary.LittleEndian.Uint32(header[1:])
	if size > limit {
		return 0, nil, fmt.Errorf("frame of %d bytes is too large", size)
	}
	payload := make([]byte, size)
	_, err := io.ReadFull(r, payload)
	return frameKind(header[0]), payload, err
}
