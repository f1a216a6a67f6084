/** Looks inside a running world: {@link et.inspect.Inspector} from a browser, {@link et.inspect.FlowRecorder} from code. */
@NullMarked
package et.inspect;

import org.jspecify.annotations.NullMarked;
