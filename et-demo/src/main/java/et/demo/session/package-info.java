/** A component that guards a new connection with a once timer. */
@NullMarked
package et.demo.session;

import org.jspecify.annotations.NullMarked;
