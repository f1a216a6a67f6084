package et.demo.aoi;

import et.demo.unit.Position;
import java.util.ArrayList;
import java.util.List;

/** A square of the map. A unit sees its own cell and the eight around it. */
record Cell(int column, int row) {
    private static final double METRES = 10;

    static Cell at(Position position) {
        return new Cell((int) Math.floor(position.x() / METRES), (int) Math.floor(position.y() / METRES));
    }

    boolean sees(Cell other) {
        return Math.abs(column - other.column) <= 1 && Math.abs(row - other.row) <= 1;
    }

    List<Cell> inSight() {
        List<Cell> cells = new ArrayList<>(9);
        for (int dx = -1; dx <= 1; dx++) {
            for (int dy = -1; dy <= 1; dy++) {
                cells.add(new Cell(column + dx, row + dy));
            }
        }
        return cells;
    }
}
