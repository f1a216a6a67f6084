package et.demo.battle;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Reads the text that a spreadsheet saves: cells between commas, semicolons, tabs or bars, quoted where needed. */
final class Sheet {
    private static final Pattern LINE_BREAK = Pattern.compile("\\R");

    private Sheet() {}

    /** The wanted cells of a row, in the order asked for, and the line on which it starts. */
    record Row(int line, List<String> cells) {}

    /** The rows below the header that names these columns. Titles, empty rows and other columns are passed over. */
    static List<Row> read(String text, List<String> columns) {
        for (String separator : List.of(",", ";", "\t", "|")) {
            List<Row> rows = split(text.replace("\uFEFF", ""), separator);
            for (int i = 0; i < rows.size(); i++) {
                List<String> header = rows.get(i).cells().stream()
                        .map(cell -> cell.toLowerCase(Locale.ROOT))
                        .toList();
                if (header.containsAll(columns)) {
                    return rows.subList(i + 1, rows.size()).stream()
                            .filter(row -> !row.cells().stream().allMatch(String::isEmpty))
                            .map(row -> select(row, header, columns))
                            .toList();
                }
            }
        }
        throw new IllegalArgumentException("no row names the columns " + columns + ". Add that header.");
    }

    private static List<Row> split(String text, String separator) {
        String quoted = " *\"((?:[^\"]++|\"\")*+)\" *";
        String bare = "([^" + separator + "\\r\\n]*)";
        String end = "(" + Pattern.quote(separator) + "|\\r\\n?|\\n|\\z)";
        Matcher cell = Pattern.compile("(?:" + quoted + "|" + bare + ")" + end).matcher(text);
        var rows = new ArrayList<Row>();
        var cells = new ArrayList<String>();
        int line = 1;
        int nextLine = 1;
        while (cell.find()) {
            String content =
                    cell.group(1) == null ? cell.group(2) : cell.group(1).replace("\"\"", "\"");
            cells.add(content.replace('\u00A0', ' ').strip());
            nextLine += (int) LINE_BREAK.matcher(cell.group()).results().count();
            if (!cell.group(3).equals(separator)) {
                rows.add(new Row(line, List.copyOf(cells)));
                cells.clear();
                line = nextLine;
            }
        }
        return rows;
    }

    private static Row select(Row row, List<String> header, List<String> columns) {
        List<String> cells = row.cells();
        if (cells.stream().skip(header.size()).anyMatch(cell -> !cell.isEmpty())) {
            throw new IllegalArgumentException("line " + row.line()
                    + " has more cells than the header. Put a cell that holds the separator in double quotes.");
        }
        return new Row(
                row.line(),
                columns.stream()
                        .map(header::indexOf)
                        .map(index -> index < cells.size() ? cells.get(index) : "")
                        .toList());
    }
}
