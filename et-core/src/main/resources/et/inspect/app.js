const views = { frames: framesView, entities: entitiesView, handlers: handlersView, flow: flowView, failures: failuresView };
const viewNames = Object.keys(views);
let shownView = null;
let paused = false;
let wake = () => {};
let wanted = false;

function setState(text, tone) {
  setText($('state'), text);
  $('state').className = `state ${tone}`;
}

// Scrolled to the game's own topmost line, which a wait inside the JDK would push out of sight.
function showStuckStack(lines) {
  const stack = $('problem-stack');
  stack.hidden = !lines.length;
  if (stack.textContent === lines.map(line => `${line}\n`).join('')) return;
  stack.replaceChildren(...stackLines(lines));
  stack.scrollTop = (stack.querySelector('.own')?.offsetTop ?? 0) - stack.clientHeight / 3;
}

function showProblem(problem) {
  setState(problem.status === 504 ? 'Not ticking' : problem.status === 503 ? 'Unavailable' : 'Disconnected', 'bad');
  setText($('problem-text'), problem.message);
  $('problem').hidden = false;
  showStuckStack(problem.frames ?? []);
}

function showPaused(now) {
  paused = now;
  setText($('pause-label'), paused ? 'Resume' : 'Pause');
}

function showStatus(status) {
  showPaused(status.paused);
  setState(paused ? 'Paused' : 'Running', paused ? 'warn' : 'good');
  setText($('thread'), status.thread);
  setText($('frame'), count(status.frame));
  setText($('entity-count'), count(status.entities));
  setText($('timer-count'), count(status.timers));
  setText($('inbox-count'), count(status.inbox));
  setText($('failure-count'), count(status.failures));
  $('failure-count').hidden = status.failures === 0;
  $('problem').hidden = true;
}

const attempt = action => action().catch(showProblem);

// A browser may forbid storage, and then the choice lasts only as long as the page.
function remember(action) {
  try { action(); } catch { /* Nothing is kept. */ }
}

function refreshNow() {
  wanted = true;
  wake();
}

function command(route) {
  attempt(async () => {
    showPaused((await api(route, {}, 'POST')).paused);
    refreshNow();
  });
}

// One round at a time, so that requests never pile up on a slow world.
async function poll() {
  for (;;) {
    wanted = false;
    const view = views[shownView];
    if (!document.hidden) {
      const [status, refreshed] = await Promise.allSettled([api('status'), view.refresh()]);
      const problem = status.reason ?? refreshed.reason;
      if (problem) showProblem(problem);
      else showStatus(status.value);
    }
    if (wanted) continue;
    await new Promise(resolve => {
      wake = resolve;
      setTimeout(resolve, $('problem').hidden ? view.everyMillis : 1500);
    });
  }
}

function showView(name) {
  shownView = viewNames.includes(name) ? name : viewNames[0];
  for (const each of viewNames) {
    $(each).hidden = each !== shownView;
    $(`tab-${each}`).ariaSelected = each === shownView;
    $(`tab-${each}`).tabIndex = each === shownView ? 0 : -1;
  }
  history.replaceState(null, '', `#/${shownView}`);
  refreshNow();
}

function goToView(name) {
  showView(name);
  $(`tab-${name}`).focus();
}

viewNames.forEach((name, index) => fill($(`tab-${name}`), {
  onclick: () => showView(name),
  onkeydown(event) {
    const move = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
    if (move) goToView(viewNames.at((index + move) % viewNames.length));
  },
}, []));

$('pause').addEventListener('click', () => command(paused ? 'resume' : 'pause'));
$('step').addEventListener('click', () => command('step'));
$('theme').addEventListener('click', () => {
  const page = document.documentElement.dataset;
  const dark = page.theme ? page.theme === 'dark' : matchMedia('(prefers-color-scheme: dark)').matches;
  page.theme = dark ? 'light' : 'dark';
  remember(() => localStorage.setItem('theme', page.theme));
});
remember(() => { document.documentElement.dataset.theme = localStorage.getItem('theme') ?? ''; });

document.addEventListener('keydown', event => {
  if (event.ctrlKey || event.metaKey || event.altKey) return;
  if (event.target.matches('input')) {
    if (event.key === 'Escape' && !event.target.value) event.target.blur();
    return;
  }
  const action = {
    ...Object.fromEntries(viewNames.map((name, index) => [index + 1, () => goToView(name)])),
    p: () => $('pause').click(),
    s: () => $('step').click(),
    escape: () => views[shownView].letGo?.(),
    '/': () => {
      if (!$(shownView).querySelector('input')) showView('entities');
      $(shownView).querySelector('input').focus();
    },
  }[event.key.toLowerCase()];
  if (!action) return;
  event.preventDefault();
  action();
});

document.addEventListener('visibilitychange', refreshNow);
addEventListener('hashchange', () => showView(location.hash.slice(2)));
showView(location.hash.slice(2));
poll();
