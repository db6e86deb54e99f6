package lessons

import "github.com/mazebook/mazebook/lessons/internal/note"

// RenderNotes returns the HTML of Markdown notes that a reader wrote, which is safe to put in a
// page. Words that it adds are in lang. It fails only on more than 100 notes or 256 KiB.
func RenderNotes(notes []string, lang string) ([]string, error) { return note.RenderAll(notes, lang) }
