// Lays a directed graph out in columns, left to right.
// A node has a width and a height, and gets x and y. An edge has from, to, fromY and toY, and gets its path.
function layOut(nodes, edges) {
  const PAD = 28;
  const COLUMN_GAP = 60;
  const ROW_GAP = 22;

  // Depth first: an edge to a node still being visited closes a cycle, and is drawn going back.
  function rank() {
    const finished = [];
    const visit = node => {
      node.state = 'open';
      for (const edge of node.out) {
        edge.back = edge.to.state === 'open';
        if (!edge.to.state) visit(edge.to);
      }
      node.state = 'done';
      finished.unshift(node);
    };
    for (const node of nodes) Object.assign(node, { column: 0, inputs: [], out: edges.filter(edge => edge.from === node) });
    for (const node of nodes) if (!node.state) visit(node);
    for (const node of finished) {
      for (const edge of node.out) if (!edge.back) edge.to.column = Math.max(edge.to.column, node.column + 1);
    }
  }

  // An edge that skips a column holds a thin place in it, so that it passes between boxes and not behind them.
  function fillColumns() {
    const columns = [];
    const place = node => (columns[node.column] ??= []).push(node);
    nodes.forEach(place);
    for (const edge of edges.filter(each => !each.back)) {
      let input = { node: edge.from, offset: edge.fromY };
      edge.via = [];
      for (let column = edge.from.column + 1; column < edge.to.column; column++) {
        const via = { column, width: 0, height: 0, inputs: [{ ...input, toY: 0 }] };
        place(via);
        edge.via.push(via);
        input = { node: via, offset: 0 };
      }
      edge.to.inputs.push({ ...input, toY: edge.toY });
    }
    return columns;
  }

  // Each box goes as near as it can to the height of what feeds it.
  function stack(column, x) {
    const width = Math.max(...column.map(node => node.width));
    for (const node of column) {
      const heights = node.inputs.map(input => input.node.y + input.offset - input.toY);
      node.wish = heights.length ? heights.reduce((a, b) => a + b) / heights.length : 0;
    }
    for (const node of column) Object.assign(node, { x, width });
    settle(column);
    return x + width + COLUMN_GAP;
  }

  function settle(column) {
    let free = PAD;
    for (const node of column.sort((a, b) => a.wish - b.wish)) {
      node.y = Math.max(free, node.wish);
      free = node.y + node.height + ROW_GAP + (node.out?.some(edge => edge.back) ? 12 : 0);
    }
  }

  // Nothing feeds the first column, so it goes to the height of what it feeds. A box with no arrow goes below.
  function alignFirst(column) {
    for (const node of column) {
      node.wish = Math.min(...node.out.filter(edge => !edge.back).map(edge => (edge.via[0]?.y ?? edge.to.y + edge.toY) - edge.fromY));
    }
    const lowest = Math.max(0, ...column.map(node => node.wish).filter(Number.isFinite));
    for (const node of column) node.wish = Math.min(node.wish, lowest + 1);
    settle(column);
  }

  function forwardPath({ from, to, fromY, toY, via }) {
    let [x, y] = [from.x + from.width, from.y + fromY];
    let path = `M${x} ${y}`;
    for (const stop of [...via, { x: to.x - 6, y: to.y + toY, width: 0 }]) {
      const middle = (x + stop.x) / 2;
      path += `C${middle} ${y} ${middle} ${stop.y} ${stop.x} ${stop.y}h${stop.width}`;
      [x, y] = [stop.x + stop.width, stop.y];
    }
    return path;
  }

  // Out to the right, back beneath whatever is in the way, and up into the target's left side.
  function backPath(edge, lane) {
    const { from, to, fromY, toY } = edge;
    let floor = Math.max(from.y + from.height, to.y + to.height) + 16 + lane;
    for (const node of nodes.filter(n => n.column >= to.column && n.column <= from.column).sort((a, b) => a.y - b.y)) {
      if (floor > node.y - 8 && floor < node.y + node.height + 8) floor = node.y + node.height + 12 + lane;
    }
    edge.floor = floor;
    return `M${from.x + from.width} ${from.y + fromY}h${8 + lane}q8 0 8 8V${floor - 8}q0 8 -8 8`
      + `H${to.x - 12 - lane}q-8 0 -8 -8V${to.y + toY + 8}q0 -8 8 -8H${to.x - 6}`;
  }

  rank();
  const columns = fillColumns();
  const right = columns.reduce((x, column) => stack(column, x), PAD);
  alignFirst(columns[0]);
  edges.filter(edge => edge.back).forEach((edge, index) => { edge.path = backPath(edge, (index % 2) * 5); });
  edges.filter(edge => !edge.back).forEach(edge => { edge.path = forwardPath(edge); });
  const bottoms = [...nodes.map(node => node.y + node.height), ...edges.flatMap(edge => edge.floor ?? edge.via.map(via => via.y))];
  return { width: right - COLUMN_GAP + PAD, height: bottoms.reduce((a, b) => Math.max(a, b)) + PAD };
}
