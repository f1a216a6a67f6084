/** Events that carry named values, and conditions on them that designers can write in tables. */
@NullMarked
package et.rule;

import org.jspecify.annotations.NullMarked;
