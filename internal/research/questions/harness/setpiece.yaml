task: setpiece
dataset_path: json
dataset_kwargs:
  data_files: !function lmms_task.FILES
test_split: test
output_type: generate_until
doc_to_text: prompt
doc_to_target: answer
doc_to_visual: !function lmms_task.pictures
doc_to_messages: !function lmms_task.messages
process_results: !function lmms_task.results
generation_kwargs:
  max_new_tokens: 4096
  temperature: 0
  until: [] # the default is a blank line, which would cut a reply before its answer
metric_list:
  - metric: question_id
    aggregation: !function lmms_task.count
    higher_is_better: true
