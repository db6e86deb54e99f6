package sandbox

import (
	"bufio"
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
	answerFrame
	refusedFrame
	attachmentFrame
	longFrame
)

// maxWorkerFrame keeps a broken worker from making its parent allocate much.
const maxWorkerFrame = 64 << 20

// A frameWriter keeps its buffer from one frame to the next.
type frameWriter struct{ buffer []byte }

// write sends a small frame in one piece, and a large one without copying it all.
func (f *frameWriter) write(w io.Writer, kind frameKind, payload []byte) error {
	joined := min(len(payload), 64<<10)
	f.buffer = binary.LittleEndian.AppendUint32(append(f.buffer[:0], byte(kind)), uint32(len(payload)))
	f.buffer = append(f.buffer, payload[:joined]...)
	_, err := w.Write(f.buffer)
	if err == nil && joined < len(payload) {
		_, err = w.Write(payload[joined:])
	}
	return err
}

// peekFrame waits for the next frame and returns its kind and size, or zeros if there is none.
func peekFrame(r *bufio.Reader) (frameKind, int) {
	header, err := r.Peek(5)
	if err != nil {
		return 0, 0
	}
	return frameKind(header[0]), int(binary.LittleEndian.Uint32(header[1:]))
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
