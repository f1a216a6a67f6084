/** Reflection and checks that every floor shares. Not exported. */
@NullMarked
package et.scan.internal;

import org.jspecify.annotations.NullMarked;
