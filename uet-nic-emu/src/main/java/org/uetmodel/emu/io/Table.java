package org.uetmodel.emu.io;

import java.util.ArrayList;
import java.util.List;

/** Text in aligned columns. A column of numbers is aligned to the right. */
public final class Table {
    private final List<String[]> rows = new ArrayList<>();
    private final boolean[] numeric;

    public Table(String... headings) {
        rows.add(headings);
        numeric = new boolean[headings.length];
    }

    public Table add(Object... cells) {
        String[] row = new String[cells.length];
        for (int column = 0; column < cells.length; column++) {
            numeric[column] |= cells[column] instanceof Number;
            row[column] = cells[column] instanceof Long count ? Text.count(count) : cells[column].toString();
        }
        rows.add(row);
        return this;
    }

    /** Writes a blank line and the table, or nothing if it has no rows. */
    public void write(Output out) {
        if (rows.size() == 1) {
            return;
        }
        int[] widths = new int[numeric.length];
        for (String[] row : rows) {
            for (int column = 0; column < row.length; column++) {
                widths[column] = Math.max(widths[column], row[column].length());
            }
        }
        out.line("");
        for (String[] row : rows) {
            StringBuilder line = new StringBuilder();
            for (int column = 0; column < row.length; column++) {
                String padding = " ".repeat(widths[column] - row[column].length());
                line.append(numeric[column] ? padding + row[column] : row[column] + padding)
                        .append("  ");
            }
            out.line(line.toString().stripTrailing());
        }
    }
}
