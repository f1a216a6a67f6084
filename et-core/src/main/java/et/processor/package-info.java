/** The annotation processor, which reports start-up's mistakes at compile time and enforces strict mode. */
@NullMarked
package et.processor;

import org.jspecify.annotations.NullMarked;
