package cli

import (
	"errors"
	"fmt"
	"math"
	"strconv"
	"strings"
)

// A Size is a number of bytes, written as 4096, 64KiB, 4MiB or 1GiB.
type Size int64

var units = []struct {
	name  string
	bytes Size
}{{"GiB", 1 << 30}, {"MiB", 1 << 20}, {"KiB", 1 << 10}, {"B", 1}}

// maxSize keeps sums and multiples of limits clear of overflow.
const maxSize = min(1<<40, math.MaxInt)

func (s Size) String() string {
	for _, unit := range units {
		if s != 0 && s%unit.bytes == 0 {
			return fmt.Sprintf("%d%s", s/unit.bytes, unit.name)
		}
	}
	return "0"
}

func parseSize(text string) (Size, error) {
	number, scale := strings.ToLower(text), Size(1)
	for _, unit := range units {
		if rest, ok := strings.CutSuffix(number, strings.ToLower(unit.name)); ok {
			number, scale = rest, unit.bytes
			break
		}
	}
	n, err := strconv.ParseInt(strings.TrimSpace(number), 10, 64)
	switch {
	case err != nil || n <= 0:
		return 0, errors.New("want a size above 0, such as 4096, 64KiB or 4MiB")
	case Size(n) > maxSize/scale:
		return 0, fmt.Errorf("want at most %s", Size(maxSize))
	}
	return Size(n) * scale, nil
}
