"""The sizes past which input is refused. Each is well above anything that a real season needs."""

TEAMS = 200
"""Teams in one competition."""
TEAMS_IN_WORKBOOK = 999
COMPETITIONS = 200
MATCHES = 50_000
EARLIER_SEASONS = 200
EARLIER_MATCHES = 250_000
"""In all of a workbook's earlier seasons together."""
ENTRY_ROUND = 12
"""The latest round that a team can enter a cup in."""
SETS_OF_THIRDS = 1_000
"""Rows in a table of which third meets whom. FIFA's, for twelve groups, has 495."""
NAME_LENGTH = 60
ENTRY_LENGTH = 1_000
"""Characters in one match's cards or score."""
GOALS = 99
FILE_BYTES = 100 * 2**20
"""A workbook on disk."""
IMPORT_BYTES = 20 * 2**20
"""A team list, or a file of deals, hands or fixtures."""
IMPORT_LINE_LENGTH = 100_000
IMPORT_COLUMNS = 1_024
IMPORT_JSON_VALUES = 1_500_000
PRESET_BYTES = 256 * 2**10
UNZIPPED_BYTES = 500 * 2**20
SHEET_CELLS = 5_000_000
"""Rows times columns, up to the last cell with a value, of a sheet that cardsheet has to read."""
FORECAST_RUNS = 10_000_000
CHIPS = 10**12
"""Chips or pence in one amount. Sums of them stay exact in a spreadsheet."""
HAND_LENGTH = 30_000
"""Characters in one poker hand's notation, which has to fit in a cell."""
SETTLING_PLAYERS = 18
"""Balances to search for the fewest payments; each one more doubles the time."""
SHEET_ROWS = 250_000
"""The last row with a value, on a sheet that cardsheet has to read."""
ZIP_PARTS = 20_000
ZIP_RATIO = 250
"""Unzipped size over zipped size, for anything above ZIP_RATIO_FROM. Real workbooks reach about 50."""
ZIP_RATIO_FROM = 16 * 2**20
XML_ELEMENTS = 1_000_000
"""In one part of a workbook, apart from its cells and their text."""
SHEET_TEXT_BYTES = 200 * 2**20
"""The text of a sheet that cardsheet has to read, counting each repeat."""
REQUESTS_A_SECOND = 300
"""To the table app, from one address. Five seconds' worth may come at once."""
KEYLESS_REQUESTS_A_SECOND = 10
TV_CODE_TRIES = 5
TV_CODE_SECONDS = 20
"""After so many wrong codes, from all addresses together, one more may be tried in each so many seconds."""
LIVE_PAGES = 100
"""Phones and screens that follow the table app at once."""
CONNECTIONS = 400
FORM_BYTES = 2**18
"""A form with no file in it."""
