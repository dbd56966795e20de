"""Tables that are kept in a spreadsheet: CSV files and workbooks."""
