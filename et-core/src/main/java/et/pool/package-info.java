/** Recycles short-lived objects. */
@NullMarked
package et.pool;

import org.jspecify.annotations.NullMarked;
