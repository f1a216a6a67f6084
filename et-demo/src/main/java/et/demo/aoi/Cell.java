package et.demo.aoi;

import et.demo.unit.Position;

/** A square of the map. A unit sees its own cell and the eight around it. */
record Cell(int column, int row) {
    private static final double METRES = 10;

    static Cell at(Position position) {
        return new Cell((int) Math.floor(position.x() / METRES), (int) Math.floor(position.y() / METRES));
    }

    boolean sees(int otherColumn, int otherRow) {
        return Math.abs(column - otherColumn) <= 1 && Math.abs(row - otherRow) <= 1;
    }

    long key() {
        return key(column, row);
    }

    /** Multiplying by an odd number keeps keys distinct, and stops the cells of a big map from sharing hash codes. */
    static long key(int column, int row) {
        return (((long) column << 32) + row) * 0x9E3779B97F4A7C15L;
    }
}
