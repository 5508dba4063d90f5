package tools

import (
	"testing"

	"github.com/google/go-cmp/cmp"
)

func TestPagesFitAndJoinToTheWholeList(t *testing.T) {
	type result struct {
		Next  string  `json:"next"`
		Lines [][]int `json:"lines"`
	}
	var want [][]int
	for i := range 100 {
		want = append(want, []int{i})
	}
	for _, c := range []struct {
		budget       Budget
		limit, pages int
	}{{Budget{9999, 999}, 100, 1}, {Budget{9999, 999}, 50, 2}, {Budget{9999, 30}, 100, 4}, {Budget{200, 999}, 100, 5}, {Budget{1, 999}, 100, 100}} {
		var got [][]int
		dir, next, pages, fetches := t.TempDir(), "", 0, 0
		for ; pages == 0 || next != ""; pages++ {
			page, err := paged(WithBudget(t.Context(), c.budget), dir, next, c.limit,
				func() (string, [][]int, error) { fetches++; return "", want, nil },
				func(_ string, lines [][]int, next string) result { return result{next, lines} })
			text, textErr := okReply(page).Text()
			if err != nil || textErr != nil || len(page.Lines) > 1 && len(text) > c.budget.Bytes {
				t.Fatalf("%+v: %d bytes, %v, %v", c, len(text), err, textErr)
			}
			got, next = append(got, page.Lines...), page.Next
		}
		if diff := cmp.Diff(want, got); diff != "" || pages != c.pages || fetches != 1 {
			t.Errorf("%+v: %d pages, %d fetches\n%s", c, pages, fetches, diff)
		}
	}
}

func TestTextHasListsLastAndOneRecordALine(t *testing.T) {
	got, err := recordPerLine([]byte(`{"ok":true,"a":[{"b":"],\"\u009b"},{"c":[[1]]}],"d":[1,2],"e":[]}`))
	if want := `{"ok":true,"d":[1,2],"e":[],` + "\n\"a\":[\n" + `{"b":"],\"\u009b"},` + "\n" + `{"c":[[1]]}` + "\n]}"; got != want || err != nil {
		t.Errorf("got %s, %v", got, err)
	}
}
