package search

import (
	"slices"
	"testing"
	"testing/fstest"

	"github.com/mazebook/mazebook/lessons"
)

func TestPassages(t *testing.T) {
	const lesson = "# 제목\n\n**큐**를 `a<b`에\n쓴다.\n\n## 하나\n\n- 가\n- 나\n\n> **Predict.** 몇?\n\n```go id=x\nx := 1\n```\n\n뒤\n\n## 둘\n\n### 셋\n\n```text\nplain\n```\n"
	book, err := lessons.Load(fstest.MapFS{"ko/01-a.md": {Data: []byte(lesson)}})
	if err != nil {
		t.Fatal(err)
	}
	want := []passage{
		{Text: "큐를 a<b에 쓴다."},
		{"하나", "하나", "가 나 몇?", false, ""},
		{"cell-x", "하나", "x := 1\n", true, ""},
		{"cell-x", "하나", "뒤", false, "x"},
		{"둘", "둘", "", false, ""},
		{"셋", "셋", "", false, ""},
		{"셋", "셋", "plain\n", true, ""},
	}
	if got := passages(book.Lessons["ko"][0]); !slices.Equal(got, want) {
		t.Errorf("got  %#v\nwant %#v", got, want)
	}
}
