package list

import (
	"slices"
	"testing"
)

func TestWhereKeepsOrderAndLeavesItsInput(t *testing.T) {
	items := []int{3, 8, 5, 2}
	if even := Where(items, func(n int) bool { return n%2 == 0 }); !slices.Equal(even, []int{8, 2}) {
		t.Errorf("the even ones are %v", even)
	}
	if none := Where(items, func(n int) bool { return n < 0 }); none != nil {
		t.Errorf("got %#v, want nil", none)
	}
	if !slices.Equal(items, []int{3, 8, 5, 2}) {
		t.Errorf("the input became %v", items)
	}
}

func TestDistinctKeepsFirstAppearances(t *testing.T) {
	if got := Distinct([]string{"b", "a", "b", "c", "a"}); !slices.Equal(got, []string{"b", "a", "c"}) {
		t.Errorf("got %v", got)
	}
}
