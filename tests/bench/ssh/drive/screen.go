package main

// #cgo pkg-config: vterm
// #include <vterm.h>
import "C"

import (
	"strings"
	"unsafe"
)

// What a terminal would show.
type screen struct{ terminal *C.VTerm }

func newScreen() *screen {
	terminal := C.vterm_new(rows, columns)
	C.vterm_set_utf8(terminal, 1)
	C.vterm_screen_reset(C.vterm_obtain_screen(terminal), 1)
	return &screen{terminal}
}

func (s *screen) free() {
	if s != nil {
		C.vterm_free(s.terminal)
	}
}

func (s *screen) write(output []byte) {
	if len(output) > 0 {
		C.vterm_input_write(s.terminal, (*C.char)(unsafe.Pointer(&output[0])), C.size_t(len(output)))
	}
}

func (s *screen) text() string {
	var buffer [rows * (4*columns + 1)]byte
	size := C.vterm_screen_get_text(C.vterm_obtain_screen(s.terminal),
		(*C.char)(unsafe.Pointer(&buffer[0])), C.size_t(len(buffer)),
		C.VTermRect{end_row: rows, end_col: columns})
	return strings.TrimRight(string(buffer[:size]), "\n")
}
