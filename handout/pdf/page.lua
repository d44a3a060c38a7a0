-- A pandoc filter that fits one page of the handout into the printed whole.

local page = PANDOC_STATE.input_files[1]:gsub("%.md$", "")

-- Every chapter has a section called "Hints", so a section's name starts with its page's.
local function place(in_page, section)
  return section == "" and in_page or in_page .. "--" .. section
end

function Header(header)
  header.identifier = place(page, header.level == 1 and "" or header.identifier)
  return header
end

function Link(link)
  local file, section = link.target:match("^([^#]*)#?(.*)$")
  if file:match("^%.%./") then -- not in the PDF, so say where it is
    return link.content .. {pandoc.Str(" ("), pandoc.Code(file:sub(4)), pandoc.Str(")")}
  elseif not file:match("^https:") then
    link.target = "#" .. place(file == "" and page or file:gsub("%.md$", ""), section)
  end
  return link
end

function CodeBlock(code)
  code.classes = code.classes:map(function(class) return class == "cuda" and "cpp" or class end)
  return code
end

-- Paper cannot fold. The hints go to the chapter's end, where they are not read by accident.
function Pandoc(document)
  local kept, hints, in_hints = pandoc.List(), pandoc.List(), false
  for _, block in ipairs(document.blocks) do
    if block.t == "Header" then in_hints = block.identifier == place(page, "hints") end
    if block.t == "RawBlock" then block.text = block.text:gsub("<details>", "<details open>") end
    (in_hints and hints or kept):insert(block)
  end
  if #hints > 0 then kept:insert(pandoc.Div(hints, {class = "hints"})) end
  return pandoc.Pandoc(kept)
end
