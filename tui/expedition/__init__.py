"""An expedition in progress and the words for it, apart from how it is drawn."""
