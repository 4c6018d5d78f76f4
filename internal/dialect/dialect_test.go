package dialect

import "testing"

func TestShift(t *testing.T) {
	for zero, one := range map[string]string{
		"h2e2": "h3e3", "b2b9": "b3b10", "a0a1": "a1a2", "c0b1,N@c2xb1xd3": "c1b2,N@c3xb2xd4", "(none)": "(none)",
		"a99999999999999999999": "a99999999999999999999",
	} {
		if FromZero(zero) != one || ToZero(one) != zero {
			t.Errorf("%s and %s convert to %s and %s", zero, one, FromZero(zero), ToZero(one))
		}
	}
}
