"""From files to checked values, with faults that name the file, the field and the cause."""
