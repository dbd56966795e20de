"""What the browser shows. A pack's words reach it only as text and plain props, never as HTML."""
